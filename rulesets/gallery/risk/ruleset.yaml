format: 1
name: Risk battle
description: Two pools are sorted and compared die by die, until one army is gone.
credit: The game is by Albert Lamorisse

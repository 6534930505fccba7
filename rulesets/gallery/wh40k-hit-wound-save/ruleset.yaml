format: 1
name: Warhammer 40,000 shooting
description: Each shot must hit, wound and get past a save.
credit: The game is by Games Workshop

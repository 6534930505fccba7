format: 1
name: Savage Worlds wild die
description: A trait die and a d6 both explode, and the higher counts.
credit: The game is by Pinnacle Entertainment Group

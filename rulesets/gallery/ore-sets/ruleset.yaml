format: 1
name: One-Roll sets
description: A pool of d10 is read for matching dice, by width and by height.
credit: After the One-Roll Engine, by Greg Stolze

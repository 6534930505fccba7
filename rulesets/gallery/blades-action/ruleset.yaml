format: 1
name: Blades action roll
description: The highest die of a pool picks the outcome, and two sixes do better.
credit: After Blades in the Dark, by John Harper

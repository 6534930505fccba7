format: 1
name: Set duel
description: Matching dice attack, and only a set as wide and as high can stop them.
credit: After the One-Roll Engine, by Greg Stolze

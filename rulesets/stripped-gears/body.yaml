locations:
  Left leg: {heights: 1, boxes: 5, pair: Legs}
  Right leg: {heights: 2, boxes: 5, pair: Legs}
  Left arm: {heights: 3-4, boxes: 5, pair: Arms}
  Right arm: {heights: 5-6, boxes: 5, pair: Arms}
  Torso: {heights: 7-9, boxes: 10}
  Head: {heights: 10, boxes: 4}

chassis:
  Light: {speed: 20, weight: 150, armor: 0}
  Medium: {speed: 15, weight: 300, armor: 1}
  Heavy: {speed: 10, weight: 700, armor: 2}

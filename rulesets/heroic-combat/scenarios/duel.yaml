description: An armored swordsman against a bandit with a bow, from 15 yards, both under random orders.
fighters:
  swordsman: {like: Swordsman}
  bandit: {like: Bandit}
fight: {distance: 15}
policies: {swordsman: random_orders, bandit: random_orders}
results: [winner, rounds]

description: Ten troglodytes against eight ogres, from 70 yards, both under random orders.
fighters:
  troglodytes: {like: Troglodyte warrior, figures: 10}
  ogres: {like: Ogre tribesman, figures: 8}
fight: {distance: 70}
policies: {troglodytes: random_orders, ogres: random_orders}
results: [winner, rounds]

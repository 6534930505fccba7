profiles:
  Contender: {chassis: Medium, weapon: Blade}
  Bruiser: {chassis: Heavy, weapon: Club}

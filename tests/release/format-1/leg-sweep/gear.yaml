weapons:
  Hook: {like: Blade, killing: 0}

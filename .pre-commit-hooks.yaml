# Both look at the whole repository: a change to one file, or its deletion, can break any other.
- id: rulewright-check
  name: rulewright check
  description: Validate rules, scenarios and examples without playing.
  entry: rulewright check
  args: [--strict, .]
  language: python
  pass_filenames: false
  always_run: true

- id: rulewright-test
  name: rulewright test
  description: Run examples, balance expectations and invariants.
  entry: rulewright test
  args: [.]
  language: python
  pass_filenames: false
  always_run: true

- id: lorewell-review
  name: lorewell review
  description: Hold the staged changes to the team's standards.
  entry: lorewell review --staged --no-model
  language: python
  pass_filenames: false
  stages: [pre-commit]

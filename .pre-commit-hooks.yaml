- id: doccheck
  name: doccheck
  description: Checks what documentation says against the code.
  entry: doccheck --hook
  language: python
  # Any change can make a doc false, even one that only deletes, so doccheck asks git for the files.
  always_run: true
  pass_filenames: false
  # Otherwise pre-commit hides warnings, and files that could not be read. A clean commit prints
  # nothing.
  verbose: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"

name: doccheck
description: Checks what documentation says against the code.
branding:
  icon: check-square
  color: blue

inputs:
  paths:
    description: Files or folders in which findings may stand, one on each line. By default, all.
    default: ""
  scope:
    description: "`change` checks what the event changed; `repository` checks everything."
    default: change
  changed-since:
    description: A branch, tag or commit to compare with, in place of the event's base.
    default: ""
  threshold:
    description: Fail when confidence is below this. By default, the project's setting.
    default: ""
  working-directory:
    description: A folder in the checkout. `paths` are relative to it.
    default: .
  upload-sarif:
    description: "Upload the findings to code scanning. Needs `security-events: write`."
    default: "false"
  category:
    description: Tells this upload and its cache from those of other doccheck jobs.
    default: doccheck
  cache:
    description: Keep doccheck's cache between runs.
    default: "true"
  model:
    description: Language models that also check the prose, separated by commas or spaces.
    default: ""
  base-url:
    description: The address of an OpenAI-compatible server for those models.
    default: ""
  api-key:
    description: The models' key, from a secret.
    default: ""
  extras:
    description: Extras to install, such as `anthropic`.
    default: ""
  python-version:
    description: The Python that runs doccheck, 3.11 or later. It need not be the project's.
    default: "3.13"
  token:
    description: Fetches history where the checkout kept no credentials, and uploads the SARIF.
    default: ${{ github.token }}

outputs:
  confidence:
    description: From 0 to 1, or empty if no claim could be decided.
    value: ${{ steps.check.outputs.confidence }}
  errors:
    description: The number of findings that fail the job.
    value: ${{ steps.check.outputs.errors }}
  warnings:
    description: The number of other findings.
    value: ${{ steps.check.outputs.warnings }}
  sarif-file:
    description: The path of the SARIF report. On a branch or a tag it holds a full scan.
    value: ${{ steps.check.outputs.sarif-file }}

runs:
  using: composite
  steps:
    - name: Set up Python
      id: python
      uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
      with:
        python-version: ${{ inputs.python-version }}
        update-environment: false

    # `-I` keeps the checked repository off Python's module path. In a container and on a
    # self-hosted Linux runner, the interpreter finds its library only through LD_LIBRARY_PATH.
    - name: Install doccheck
      id: install
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        INPUT_EXTRAS: ${{ inputs.extras }}
        INPUT_CATEGORY: ${{ inputs.category }}
      run: |
        if [[ $RUNNER_OS == Linux ]]; then
          export LD_LIBRARY_PATH="${PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        fi
        "$PYTHON" -I "$GITHUB_ACTION_PATH/doccheck/action/install.py"

    - name: Restore the cache
      id: restore
      if: inputs.cache == 'true'
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ runner.temp }}/doccheck-cache
        key: ${{ steps.install.outputs.cache-prefix }}${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: ${{ steps.install.outputs.cache-prefix }}

    - name: Check the docs
      id: check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PYTHON: ${{ steps.install.outputs.python }}
        LD_LIBRARY_PATH: ${{ steps.install.outputs.library-path }}
        DOCCHECK_CACHE_DIR: ${{ runner.temp }}/doccheck-cache
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_SCOPE: ${{ inputs.scope }}
        INPUT_CHANGED_SINCE: ${{ inputs.changed-since }}
        INPUT_THRESHOLD: ${{ inputs.threshold }}
        INPUT_UPLOAD_SARIF: ${{ inputs.upload-sarif }}
        INPUT_CACHE: ${{ inputs.cache }}
        INPUT_MODEL: ${{ inputs.model }}
        INPUT_BASE_URL: ${{ inputs.base-url }}
        INPUT_API_KEY: ${{ inputs.api-key }}
        INPUT_TOKEN: ${{ inputs.token }}
      run: '"$PYTHON" -I -m doccheck.action'

    - name: Upload to code scanning
      if: ${{ !cancelled() && steps.check.outputs.upload == 'true' }}
      uses: github/codeql-action/upload-sarif@8aad20d150bbac5944a9f9d289da16a4b0d87c1e # v4.36.2
      with:
        sarif_file: ${{ steps.check.outputs.sarif-file }}
        checkout_path: ${{ steps.check.outputs.checkout }}
        category: ${{ inputs.category }}
        token: ${{ inputs.token }}

    - name: Save the cache
      if: ${{ always() && inputs.cache == 'true' && steps.check.outputs.errors != '' }}
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ runner.temp }}/doccheck-cache
        key: ${{ steps.restore.outputs.cache-primary-key }}

name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    name: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # With no steps named, all run. Those left out elsewhere give the same on every system.
          - os: ubuntu-latest
            browser: /usr/bin/google-chrome
          - os: windows-latest
            browser: C:\Program Files\Google\Chrome\Application\chrome.exe
            steps: rust python web
          - os: macos-latest
            browser: /Applications/Google Chrome.app/Contents/MacOS/Google Chrome
            steps: rust python web
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    env:
      CHROMIUM: ${{ matrix.browser }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      # A newer Rust may bring new lints, and rustdoc pages that list the API differently.
      - run: rustup default 1.95
      - run: bash .ci/run ${{ matrix.steps }}
        shell: bash

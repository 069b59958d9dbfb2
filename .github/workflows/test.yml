name: test

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  everything:
    name: Linux, every check
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v4
        with:
          node-version: 26
      - run: make test
      - name: Run the tests that mount drives, which need root
        run: go test -count=1 -exec sudo ./fsops/disk ./app/proof

  go:
    name: Go tests on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      CGO_ENABLED: "0"
      # The machine is thrown away, so a test may use its real trash.
      MULLIGAN_TEST_SYSTEM_TRASH: "1"
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - run: go test ./...
      - name: Test the watcher on FSEvents, which needs cgo
        if: runner.os == 'macOS' && !cancelled()
        run: go test ./watcher
        env:
          CGO_ENABLED: "1"

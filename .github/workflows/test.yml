name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - run: ./dev test
      - name: Publish a site for the other systems
        run: |
          export PATH="$PWD/target/keelson/bin:$PATH" KEELSON_KEYS="$RUNNER_TEMP/keys"
          mkdir -p target/trial/build && cp e2e/target/beacon.jar target/trial/build && cd target/trial
          cat >keelson.toml <<'END'
          name = "beacon"
          url = "http://127.0.0.1:18080"
          launcher = ["java", "-jar", "{release}/beacon.jar"]
          [service]
          run = ["serve"]
          health = "http://127.0.0.1:18081/"
          END
          keelson keys create
          for release in 1.0.0=NONE 1.1.0=NONE 1.2.0=CRASHES; do
            printf 'version=%s\nport=18081\nflaw=%s\n' "${release%=*}" "${release#*=}" >build/beacon.properties
            keelson release "${release%=*}" --artifact any=build
          done
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: target/trial/site

  # Install, upgrade while running, roll back and uninstall.
  trial:
    needs: test
    strategy:
      fail-fast: false
      matrix:
        include:
          - {os: macos-latest, install: sh site/install.sh, beacon: beacon}
          - {os: windows-latest, install: pwsh -File site/install.ps1, beacon: beacon.cmd}
          - {os: windows-latest, install: powershell -ExecutionPolicy Bypass -File site/install.ps1, beacon: beacon.cmd}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 10
    steps:
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 25
      - uses: actions/download-artifact@v4
        with:
          name: site
          path: site
      - shell: bash
        run: |
          jwebserver -p 18080 -d "$PWD/site" -o none >/dev/null 2>&1 &
          get() { curl -fsS --retry 20 --retry-delay 1 --retry-connrefused "http://127.0.0.1:$1"; }
          get 18080/keys.json >/dev/null
          ${{ matrix.install }} --version 1.0.0
          ~/.local/bin/${{ matrix.beacon }} serve >/dev/null 2>&1 &
          get 18081 | grep -F 1.0.0
          ${{ matrix.install }} --version 1.1.0 | grep -F 'It is running.'
          (${{ matrix.install }} --version 1.2.0 || true) | grep -F 'You are back on 1.1.0'
          get 18081 | grep -F 1.1.0
          ${{ matrix.install }} uninstall

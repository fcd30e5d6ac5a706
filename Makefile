# make           builds build/marbles, libmarbles and build/race.html; takes BASE_URL=where that
#                page will be hosted
# make demo      installs what is missing, builds, and writes demo.mp4
# make test      installs what is missing, then runs every check and test
# make install   takes PREFIX and DESTDIR; make uninstall undoes the last one
# make package   installs what is missing, builds, and writes a Debian package in build/
# docs/installing.md lists the rest.

PREFIX = /usr/local
SEED = 1
MINUTES = 30
JOBS := $(shell getconf _NPROCESSORS_ONLN)
CONFIGURE := cmake -S . -G Ninja -DCMAKE_C_COMPILER=clang --log-level=WARNING
SOURCES = $(shell find src include tests bench examples -name '*.[ch]' -o -name '*.cpp')
SCRIPTS = web '{tests,bench}/**/*.mjs' eslint.config.js
CHECKS = check-format check-layers check-scripts check-web check-tidy
ON_DEBIAN = $(shell grep -sx ID=debian /etc/os-release)

.PHONY: all demo install uninstall package setup test validate soak fuzz peers format clean
.PHONY: $(CHECKS) check-arm64 test-build
.NOTPARALLEL:

all:
	@tools/setup.sh check build
	$(CONFIGURE) -B build -DMARBLES_TESTS=OFF -DMARBLES_BASE_URL='$(BASE_URL)' \
	    -DCMAKE_INSTALL_PREFIX='$(PREFIX)'
	cmake --build build

demo:
	@tools/setup.sh install build
	@$(MAKE) --no-print-directory all
	build/marbles sort procedural:sunset --lanes 12 --rows 12 --size 540x960 --quality draft -o demo.mp4

install: all
	cmake --install build

uninstall:
	sed 's|^|$(DESTDIR)|' build/install_manifest.txt | xargs -d '\n' rm -f

package:
	@tools/setup.sh install package
	@$(MAKE) --no-print-directory all PREFIX=/usr
	cd build && cpack

setup:
	@tools/setup.sh install test
	@$(MAKE) --no-print-directory --silent node_modules
	@# A software Vulkan driver with ray queries; without it, their test is skipped.
	@test -d build-lavapipe || ! command -v micromamba >/dev/null || \
	    micromamba create -qy -p ./build-lavapipe -c conda-forge mesa-lavapipe

# The tools that check and test the page. Building it needs none of them.
node_modules: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
	@touch $@

test: setup $(CHECKS) $(if $(ON_DEBIAN),check-arm64) test-build
	OMP_WAIT_POLICY=passive ctest --test-dir build-test --parallel $(JOBS) --output-on-failure

validate: setup
	$(CONFIGURE) -B build-validate
	cmake --build build-validate --target validations
	@status=0; for check in build-validate/tests/validate/validate_*; do \
	    $$check || status=1; \
	done; exit $$status

soak: setup all
	tools/soak.sh build/marbles build-soak $(SEED) $(PHOTOS)

fuzz: setup test-build
	basename -s .dict tests/fuzz/seeds/*.dict | \
	    xargs -P $(JOBS) -n 1 tests/fuzz/fuzz.sh build-test/tests/fuzz $(MINUTES)

peers:
	@tools/setup.sh check build
	$(CONFIGURE) -B build-peers -DMARBLES_TESTS=OFF -DMARBLES_PEERS=ON -DCMAKE_CXX_COMPILER=clang++
	cmake --build build-peers --target bench/all

test-build:
	$(CONFIGURE) -B build-test -DMARBLES_WERROR=ON -DMARBLES_SANITIZE=ON
	cmake --build build-test

check-format:
	@echo clang-format && clang-format --dry-run --Werror $(SOURCES)

check-layers:
	tools/check_layers.sh docs/architecture.md src

check-scripts:
	find .ci/run tools tests bench packaging -type f \( -executable -o -name '*.sh' -o -name '*.bash' \) | \
	    xargs shellcheck --exclude=SC1091
	flake8 --max-line-length 100 bench/blender

check-web: node_modules
	npx prettier --log-level warn --check $(SCRIPTS)
	npx tsc --project web
	npx eslint --max-warnings 0 .

build-sysroot:
	tools/arm64_sysroot.sh $@ libc6-dev libgcc-12-dev libomp-dev libcmocka-dev libglib2.0-dev \
	    libzstd-dev

check-arm64: build-sysroot
	$(CONFIGURE) -B build-arm64 --toolchain cmake/arm64.cmake -DMARBLES_SYSROOT='$(CURDIR)/$<' \
	    -DMARBLES_PINNED_ONLY=ON -DMARBLES_WERROR=ON
	cmake --build build-arm64
	OMP_WAIT_POLICY=passive ctest --test-dir build-arm64 --parallel $(JOBS) --output-on-failure

# One file a process: given several, clang-tidy 14 reports va_lists that are fine.
check-tidy: test-build
	find src tests examples bench/driver.c bench/library.c -name '*.c' -not -path 'src/derby/wasm/*' | \
	    xargs -P $(JOBS) -n 1 clang-tidy -p build-test --quiet --extra-arg=-fno-caret-diagnostics
	clang-tidy --quiet src/derby/wasm/*.c -- --target=wasm32 -std=gnu17 -nostdlibinc \
	    -isystem src/derby/wasm/include -Isrc -fno-caret-diagnostics

format: node_modules
	@clang-format -i $(SOURCES)
	@npx prettier --log-level warn --write $(SCRIPTS)

clean:
	rm -rf build build-* node_modules

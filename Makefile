# make           builds build/marbles, build/libmarbles.a and build/race.html; takes BASE_URL=where
#                that page will be hosted
# make demo      installs what is missing, builds, and writes demo.mp4
# make test      installs what is missing, then runs every check and test
# make validate  checks the solver against published physics, which takes minutes
# make soak      bakes 200 sorters and lists failures; takes SEED=first and PHOTOS="a.jpg b.jpg"
# make peers     builds build-peers/bench/NAME for each peer engine that is installed
# make setup     only installs

JOBS := $(shell getconf _NPROCESSORS_ONLN)
CONFIGURE := cmake -S . -G Ninja -DCMAKE_C_COMPILER=clang --log-level=WARNING
SEED = 1
SOURCES = $(shell find src include tests bench examples -name '*.[ch]' -o -name '*.cpp')
SCRIPTS = web '{tests,bench}/**/*.mjs' eslint.config.js

.PHONY: all demo setup test validate soak peers test-build check-format check-scripts check-web check-neon check-tidy format clean
.NOTPARALLEL:

all:
	@tools/setup.sh check build
	$(CONFIGURE) -B build -DMARBLES_TESTS=OFF -DMARBLES_BASE_URL='$(BASE_URL)'
	cmake --build build

demo:
	@tools/setup.sh install build
	@$(MAKE) --no-print-directory all
	build/marbles sort procedural:sunset --lanes 12 --rows 12 --size 540x960 --quality draft -o demo.mp4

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

test: setup check-format check-scripts check-web check-neon test-build check-tidy
	OMP_WAIT_POLICY=passive ctest --test-dir build-test --parallel $(JOBS) --output-on-failure

validate: setup
	$(CONFIGURE) -B build-validate
	cmake --build build-validate --target validations
	@status=0; for check in build-validate/tests/validate/validate_*; do \
	    $$check || status=1; \
	done; exit $$status

soak: setup all
	tools/soak.sh build/marbles build-soak $(SEED) $(PHOTOS)

peers:
	@tools/setup.sh check build
	$(CONFIGURE) -B build-peers -DMARBLES_TESTS=OFF -DMARBLES_PEERS=ON -DCMAKE_CXX_COMPILER=clang++
	cmake --build build-peers --target bench/all

test-build:
	$(CONFIGURE) -B build-test -DMARBLES_WERROR=ON -DMARBLES_SANITIZE=ON
	cmake --build build-test

check-format:
	@echo clang-format && clang-format --dry-run --Werror $(SOURCES)

check-scripts:
	shellcheck --exclude=SC1091 tools/*.sh .ci/run
	flake8 --max-line-length 100 bench/blender

check-web: node_modules
	npx prettier --log-level warn --check $(SCRIPTS)
	npx tsc --project web
	npx eslint --max-warnings 0 .

check-neon:
	for file in src/physics/*.c; do \
	    clang --target=aarch64-linux-gnu -nostdlibinc -isystem /usr/aarch64-linux-gnu/include \
	        -std=gnu17 -D_GNU_SOURCE -DMB_ISA=baseline -fopenmp -O1 -Wall -Werror -Isrc \
	        -c $$file -o /dev/null || exit; \
	done

# One file a process: given several, clang-tidy 14 reports va_lists that are fine.
check-tidy: test-build
	find src tests examples bench/driver.c -name '*.c' -not -path 'src/derby/wasm/*' | \
	    xargs -P $(JOBS) -n 1 clang-tidy -p build-test --quiet --extra-arg=-fno-caret-diagnostics
	clang-tidy --quiet src/derby/wasm/*.c -- --target=wasm32 -std=gnu17 -nostdlibinc \
	    -isystem src/derby/wasm/include -Isrc -fno-caret-diagnostics

format: node_modules
	@clang-format -i $(SOURCES)
	@npx prettier --log-level warn --write $(SCRIPTS)

clean:
	rm -rf build build-test build-validate build-soak build-peers build-lavapipe node_modules

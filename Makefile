# make        builds build/marbles
# make demo   installs what is missing, builds, and writes demo.mp4
# make test   installs what is missing, then runs every check and test
# make setup  only installs

JOBS := $(shell getconf _NPROCESSORS_ONLN)
CONFIGURE := cmake -S . -G Ninja -DCMAKE_C_COMPILER=clang --log-level=WARNING
SOURCES = $(shell find src tests bench -name '*.[ch]')

.PHONY: all demo setup test test-build check-format check-neon check-tidy format clean
.NOTPARALLEL:

all:
	@tools/setup.sh check build
	$(CONFIGURE) -B build -DMARBLES_TESTS=OFF
	cmake --build build

demo:
	@tools/setup.sh install build
	@$(MAKE) --no-print-directory all
	build/marbles sort procedural:sunset --lanes 12 --rows 12 --size 540x960 -o demo.mp4

setup:
	@tools/setup.sh install test

test: setup check-format check-neon test-build check-tidy
	OMP_WAIT_POLICY=passive ctest --test-dir build-test --parallel $(JOBS) --output-on-failure

test-build:
	$(CONFIGURE) -B build-test -DMARBLES_WERROR=ON -DMARBLES_SANITIZE=ON
	cmake --build build-test

check-format:
	@echo clang-format && clang-format --dry-run --Werror $(SOURCES)

check-neon:
	for file in src/physics/*.c; do \
	    clang --target=aarch64-linux-gnu -nostdlibinc -isystem /usr/aarch64-linux-gnu/include \
	        -std=gnu17 -D_GNU_SOURCE -DMB_ISA=baseline -fopenmp -O1 -Wall -Werror -Isrc \
	        -c $$file -o /dev/null || exit; \
	done

# One file a process: given several, clang-tidy 14 reports va_lists that are fine.
check-tidy: test-build
	find src tests -name '*.c' | xargs -P $(JOBS) -n 1 \
	    clang-tidy -p build-test --quiet --extra-arg=-fno-caret-diagnostics

format:
	@clang-format -i $(SOURCES)

clean:
	rm -rf build build-test

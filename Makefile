# A thin front for CMake. On Debian and Ubuntu each target first installs the packages it needs.
#
#   make            build/sinew, optimised
#   make demo       bake a character and render a crowd of it; FILE=x.glb takes your own
#   make bench      check and time each set of kernels, and draw build/bench.svg; takes FILE too
#   make bench-gpu  count the draws and uploads of a frame on OpenGL and Vulkan; takes FILE too
#   make bench-bake time sinew bake beside a Blender script; takes a glTF FILE
#   make bench-scale time each command on very large characters, and on a tenth of each
#   make test       the tests; make test-all adds Blender, engines, a validator and emulated CPUs
#   make lint       formatting, linters and warnings as errors
#   make sanitize   the tests under ASan and UBSan, and the threaded ones under ThreadSanitizer
#   make fuzz       fuzz each parser, or those in TARGETS, for SECONDS each
#   make coverage   the share of src/ that the tests run, by line; the report is in build/coverage
#   make install    into PREFIX
#   make package    a .deb and a tarball, in build/packages
#   make one-file   the runtime as sinew.c and sinew.h, in build/runtime/one-file
#   make reference  renew docs/api and packaging/api.txt from the headers, libraries and command

PREFIX ?= /usr/local
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
CROWD ?= 400
SECONDS ?= 300
LINT_BUILD ?= build/lint
FILE ?= assets/demo.glb
export FILE CROWD
MAKEFLAGS += --no-print-directory

# $(call build,FOLDER,CMAKE OPTIONS,TARGET)
build = cmake -S . -B $(1) --log-level=NOTICE -DCMAKE_RULE_MESSAGES=OFF $(2) >/dev/null && \
        cmake --build $(1) --parallel $(JOBS) --target $(3)
# $(call instrumented,SANITIZERS)
instrumented = -DSINEW_TESTS=ON -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS='-O1 -g1' -DSINEW_SANITIZE=$(1)
# $(call check,FOLDER,CTEST OPTIONS)
check = cd $(1) && ctest --parallel $(JOBS) --output-on-failure --no-tests=error --no-label-summary $(2)

.PHONY: all demo bench bench-gpu bench-bake bench-scale test test-all lint sanitize fuzz coverage \
        install package one-file reference clean
.NOTPARALLEL:

all:
	@scripts/packages build
	@$(call build,build,,sinew-command)

demo: all
	@scripts/packages draw
	@scripts/demo "$$FILE" "$$CROWD"

bench: all
	@$(call build,build,,sinew-bench sinew-bench-graphs sinew-bench-ik sinew-bench-morphs \
	        sinew-bench-retarget)
	@build/sinew convert "$$FILE" --pack fast -o build/fast.sinew >/dev/null
	@build/sinew convert "$$FILE" --pack small -o build/small.sinew >/dev/null
	@build/sinew-bench --chart build/bench.svg build/fast.sinew build/small.sinew
	@build/sinew-bench-morphs
	@build/sinew-bench-ik
	@build/sinew-bench-retarget
	@build/sinew-bench-graphs "$$FILE" bench/graphs/three.json
	@build/sinew-bench-graphs "$$FILE" bench/graphs/locomotion.json

bench-gpu: all
	@scripts/packages draw
	@$(call build,build,,sinew-bench-gpu)
	@build/sinew-bench-gpu "$$FILE"

bench-bake: all
	@scripts/packages blender
	@python3 bench/bake/race.py build/sinew "$$FILE"

bench-scale: all
	@scripts/packages scale
	@/usr/bin/python3 bench/scale/measure.py build/sinew

test:
	@scripts/packages build draw test
	@$(call build,build,-DSINEW_TESTS=ON,all)
	@$(call check,build,--label-exclude judges)

test-all: test
	@scripts/packages judges portable package package-tests
	@$(call build,build,,engine-examples)
	@$(call check,build,--label-regex judges)

lint:
	@scripts/packages build test lint
	@$(call build,$(LINT_BUILD),-DSINEW_TESTS=ON -DSINEW_WERROR=ON -DCMAKE_EXPORT_COMPILE_COMMANDS=ON,all)
	@scripts/lint $(LINT_BUILD) $(JOBS)

sanitize:
	@scripts/packages build draw test fuzz
	@export CC=clang CXX=clang++ && $(call build,build/sanitize,$(call instrumented,address$(comma)undefined),all)
	@$(call check,build/sanitize,--label-exclude judges)
	@$(call build,build/threads,$(call instrumented,thread),test-model-crowd test-graph-state)
	@$(call check,build/threads,--tests-regex '^model/crowd$$|^graph/state$$')

fuzz:
	@scripts/packages build test fuzz
	@$(call build,build,-DSINEW_TESTS=ON,all)
	@$(call check,build,--tests-regex fuzz/seeds)
	@export CC=clang CXX=clang++ && $(call build,build/fuzzer, \
	        $(call instrumented,fuzzer-no-link$(comma)address$(comma)undefined),sinew-fuzz)
	@scripts/fuzz build/fuzzer build/fuzz/seeds $(SECONDS) $(JOBS) $(TARGETS)

coverage:
	@scripts/packages build draw test coverage
	@$(call build,build/coverage,-DSINEW_TESTS=ON -DCMAKE_BUILD_TYPE=None -DSINEW_COVERAGE=ON,all)
	@find build/coverage -name '*.gcda' -delete
	@$(call check,build/coverage,--label-exclude 'judges|system')
	@gcovr build/coverage/src --filter src/ --print-summary --fail-under-line 90 \
	        --txt build/coverage/report.txt

install: all
	@$(call build,build,,all)
	@cmake --install build --prefix "$(PREFIX)"

package:
	@scripts/packages build package
	@$(call build,build,,sinew-command-files package)

one-file:
	@$(call build,build/runtime,-DSINEW_ASSETS=OFF,sinew-one-file)

reference:
	@scripts/packages build package
	@$(call build,build,,sinew-reference)

clean:
	rm -rf build

comma := ,

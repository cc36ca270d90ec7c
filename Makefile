VENV ?= .venv
TABLES ?= tuning_tables
# The oldest and the newest Python that cltune supports.
PYTHONS ?= 3.11 3.15
TOOLS := build/tools
BIN := $(VENV)/bin
BUILD_INPUTS := pyproject.toml setup.py $(wildcard cltune/layer/*/*.[ch])
SUDO := $(if $(filter 0,$(shell id -u)),,sudo)
# The kinds of device that work here, as ids spell them. There is one to a line, since "5th Gen" holds a space.
KINDS = $$($(BIN)/cltune devices --json - | $(BIN)/python -c \
	'import json, sys; print(*{d["kind"] for d in json.load(sys.stdin)["devices"] if d["works"]}, sep="\n")')
EACH_KIND = set -e; IFS=$$(printf '\n\t'); for kind in $(KINDS)

# The C files that are older than clang-format and clang-tidy are listed, so that each new one is checked.
C_CHECKED := $(filter-out $(shell cat cltune/layer/unchecked.txt) cltune/layer/vendor/%,$(wildcard cltune/layer/*/*.[ch]))

.PHONY: demo test test-quick lint lint-c musl tune check-tables device wheels test-wheels test-arm

demo: device
	mkdir -p build
	$(BIN)/cltune run -t build/demo.csv

test: $(VENV)/with-test device
	$(BIN)/pytest -n 2 $(PYTEST)

test-quick: $(VENV)/with-test
	$(BIN)/pytest -n 2 tests/unit $(PYTEST)

lint-c:
	clang-format --dry-run --Werror $(C_CHECKED)
	clang-tidy --quiet $(C_CHECKED) -- -xc -std=gnu11 -Icltune/layer -isystem cltune/layer/vendor

# loader/ needs LD_AUDIT, which only glibc has.
musl:
	mkdir -p build
	musl-gcc -std=gnu11 -shared -fPIC -pthread -Werror=implicit-function-declaration -Wl,--no-undefined \
		-Icltune/layer -isystem cltune/layer/vendor -o build/layer-musl.so \
		$(filter-out cltune/layer/loader/%,$(wildcard cltune/layer/*/*.c))

lint: $(VENV)/with-test
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo

tune: device
	mkdir -p $(TABLES)
	$(EACH_KIND); do $(BIN)/cltune run --prune --device $$kind -t $(TABLES)/$$kind.csv $(RUN); done

check-tables: device
	set -e; for table in $(TABLES)/*.csv; do $(BIN)/cltune load "$$table" --quiet; done
	$(EACH_KIND); do \
		test -e $(TABLES)/$$kind.csv || { echo "$(TABLES) has no table for $$kind; run: make tune" >&2; exit 1; }; \
		$(BIN)/cltune check --device $$kind $(CHECK) $(TABLES)/$$kind.csv; \
	done

wheels: $(TOOLS)/installed
	$(TOOLS)/bin/python platforms/build_wheels.py dist

test-wheels: wheels
	set -e; for python in $(PYTHONS); do platforms/try_wheel.sh $$python dist/*manylinux*_$$(uname -m).whl; done

test-arm: wheels
	PATH="$(TOOLS)/bin:$$PATH" platforms/make_sysroot.sh build/arm64 dist/*manylinux*_aarch64.whl
	SYSROOT=build/arm64 $(TOOLS)/bin/pytest -o addopts= -v platforms $(PYTEST)

# Where no OpenCL device works, bring a CPU runtime.
device: $(VENV)/installed
ifeq ($(shell uname -sm),Linux x86_64)
	$(BIN)/cltune devices >/dev/null 2>&1 || $(BIN)/pip install -q -e '.[cpu]'
else
	$(BIN)/cltune devices >/dev/null 2>&1 || { $(SUDO) apt-get update && $(SUDO) apt-get install -y pocl-opencl-icd; }
endif

$(VENV)/installed: $(BUILD_INPUTS)
	python3 -m venv $(VENV)
	$(BIN)/pip install -q -e .
	touch $@

$(VENV)/with-%: $(BUILD_INPUTS)
	python3 -m venv $(VENV)
	$(BIN)/pip install -q -e '.[$*]'
	touch $(VENV)/installed $@

$(TOOLS)/installed: platforms/requirements.txt
	python3 -m venv $(TOOLS)
	$(TOOLS)/bin/pip install -q -r $<
	touch $@

VENV ?= .venv
TABLES ?= tuning_tables
BIN := $(VENV)/bin
SUDO := $(if $(filter 0,$(shell id -u)),,sudo)
# The kinds of device that work here, as ids spell them.
KINDS = $$($(BIN)/cltune devices --json - | $(BIN)/python -c \
	'import json, sys; print(*{d["kind"] for d in json.load(sys.stdin)["devices"] if d["works"]})')

.PHONY: demo test lint tune check-tables device

demo: device
	$(BIN)/cltune run

test: $(VENV)/with-test device
	$(BIN)/pytest -n 2 $(PYTEST)

lint: $(VENV)/with-test
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo

tune: device
	mkdir -p $(TABLES)
	set -e; for kind in $(KINDS); do $(BIN)/cltune run --prune --device $$kind -t $(TABLES)/$$kind.csv $(RUN); done

check-tables: device
	set -e; for table in $(TABLES)/*.csv; do $(BIN)/cltune load $$table --quiet; done
	set -e; for kind in $(KINDS); do \
		test -e $(TABLES)/$$kind.csv || { echo "$(TABLES) has no table for $$kind; run: make tune" >&2; exit 1; }; \
		$(BIN)/cltune check --device $$kind $(CHECK) $(TABLES)/$$kind.csv; \
	done

# Where no OpenCL device works, bring a CPU runtime.
device: $(VENV)/installed
ifeq ($(shell uname -sm),Linux x86_64)
	$(BIN)/cltune devices >/dev/null 2>&1 || $(BIN)/pip install -q -e '.[cpu]'
else
	$(BIN)/cltune devices >/dev/null 2>&1 || { $(SUDO) apt-get update && $(SUDO) apt-get install -y pocl-opencl-icd; }
endif

$(VENV)/installed: pyproject.toml setup.py $(wildcard cltune/intercept/layer/* cltune/intercept/loader/*)
	python3 -m venv $(VENV)
	$(BIN)/pip install -q -e .
	touch $@

$(VENV)/with-%: $(VENV)/installed
	$(BIN)/pip install -q -e '.[$*]'
	touch $@

# `make lab` needs Python 3.11 or later. `make test` installs its other tools with apt-get and
# micromamba.
PYTHON ?= python3
BIN := .venv/bin
WIDGET := nbc45/widget
SYSTEM := chromium fonts-noto-cjk graphviz mariadb-server postgresql weka
FIREFOX := $(CURDIR)/.venv/firefox
export NBC45_WEKA_EXAMPLES ?= $(wildcard /usr/share/doc/weka/examples)

.PHONY: lab test check notebooks bench system

lab: .venv/lab
	$(BIN)/jupyter trust notebooks/*.ipynb
	$(BIN)/jupyter lab notebooks $(if $(filter 0,$(shell id -u)),--allow-root)

test: export PATH := $(PATH):$(FIREFOX)/bin
test: check system $(FIREFOX)
	cd $(WIDGET) && npm test
	$(BIN)/pytest --numprocesses 2 --dist loadscope --nbval tests notebooks $(PYTEST_FLAGS)

check: .venv/test $(WIDGET)/node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	cd $(WIDGET) && npm run lint && npm run typecheck && npm run check-fresh

notebooks: .venv/test
	$(BIN)/python -m tests.tutorials.refresh

bench: .venv/bench
	$(BIN)/python benchmarks/peers.py $(DATA)

system:
	@$(call apt,$(SYSTEM))

# Debian has no geckodriver.
$(FIREFOX): | $(BIN)/pip
	@if command -v micromamba >/dev/null; then micromamba create --yes --quiet --prefix $@ \
		--override-channels --channel conda-forge firefox geckodriver; \
		else echo "The tests in Firefox expect firefox and geckodriver, or micromamba to get them"; fi

$(BIN)/pip:
	$(PYTHON) -m venv .venv

# One stamp for each extra of pyproject.toml.
.venv/%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[lab,$*]'
	@touch $@

$(WIDGET)/node_modules: $(WIDGET)/package-lock.json
	@command -v npm >/dev/null || { $(call apt,npm); }
	cd $(WIDGET) && npm ci
	@touch $@

SUDO := $(if $(filter 0,$(shell id -u)),,sudo)
apt = if ! command -v apt-get >/dev/null; then echo "The tests expect these programs: $(1)"; \
	elif ! dpkg -s $(1) >/dev/null 2>&1; then $(SUDO) apt-get update -qq && \
	$(SUDO) env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $(1); fi

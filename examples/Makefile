# A batch from make. Copy this beside jobs.ndjson.
#
#   make check               try the machine and the jobs, and spend no tokens
#   make                     run the jobs, write out/report.html, and fail unless all are verified
#   make push REMOTE=origin  run the jobs, and push those that are verified

JOBS ?= jobs.ndjson
PARALLEL ?= 4
REMOTE ?= .
OUT ?= out

.PHONY: all check run push

all: run
	receipt report --jobs '$(JOBS)' --exit-zero --format html > '$(OUT)/report.html'
	receipt report --jobs '$(JOBS)'

check:
	doctor --host > /dev/null
	sealane check '$(JOBS)'

# It runs every time: make cannot see a new commit or prompt file, and Sealane reuses finished work itself.
run:
	mkdir -p '$(OUT)'
	sealane run '$(JOBS)' -j $(PARALLEL) --exit-zero > '$(OUT)/records.ndjson'

push: run
	jq -c 'select(.receipt.verified)' '$(OUT)/records.ndjson' | push-gate --push '$(REMOTE)' > '$(OUT)/pushed.ndjson'

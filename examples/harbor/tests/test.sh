#!/bin/bash
# If the judge cannot even start, a reward that the agent wrote must not be what Harbor finds.
rm -rf /logs/verifier/reward.json /logs/verifier/reward.txt
judge harbor /tests/criteria.toml

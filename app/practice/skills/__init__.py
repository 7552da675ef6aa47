"""One module a skill. Each defines `generate_question(rng)`."""

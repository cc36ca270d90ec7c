"""What a tuning job needs: the gate, its reports, and tuning across machines."""

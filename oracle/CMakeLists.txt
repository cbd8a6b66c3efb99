# The library target loopcheck_oracle.

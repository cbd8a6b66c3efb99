// The control: a preload that breaks nothing.

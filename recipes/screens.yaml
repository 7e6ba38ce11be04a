description: Photos of phones that show messages and payments.
kinds: {screen: 1}
degrade:
  effects:
    moire: {chance: 0.3}

description: Street, shop, warning and direction signs, number plates and book spines, near and far.
kinds: {sign: 1}

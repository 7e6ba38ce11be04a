description: Filled-in forms with tick boxes and stamps, with entities and key-value links.
kinds: {form: 1}

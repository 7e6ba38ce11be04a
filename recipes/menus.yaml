description: Printed menu cards and chalkboards, with their sections, dishes and prices as JSON.
kinds: {menu: 1}

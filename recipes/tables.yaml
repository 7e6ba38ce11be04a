description: Ruled and borderless tables with merged cells and totals, with HTML.
kinds: {table: 1}

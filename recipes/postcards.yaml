description: The picture side of postcards, and the handwritten side with its stamp and address.
kinds: {postcard: 1}

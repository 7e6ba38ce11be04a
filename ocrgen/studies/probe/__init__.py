"""How well single characters are read, by resolution and by visual complexity."""

"""Translators whose results can be undone, so that a test can tell which sentence went with which."""

import codecs

calls = []


def scrambled(text):
    return codecs.encode(text, "rot13")


class Scrambler:
    licence = "CC0-1.0"

    def translate(self, texts, source, target):
        calls.extend(texts)
        return ["<unk>" if "horse" in text else scrambled(text) for text in texts]


class Tiring(Scrambler):
    batches_left = 0

    def translate(self, texts, source, target):
        if not Tiring.batches_left:
            raise ConnectionError("quota used up")
        Tiring.batches_left -= 1
        return super().translate(texts, source, target)


class Echo:
    def translate(self, texts, source, target):
        return texts


class Short:
    def translate(self, texts, source, target):
        return texts[1:]

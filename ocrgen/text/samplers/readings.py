"""Model-written kana readings of the Japanese phrasebook's entries that are all in kanji."""

from ocrgen.text.content import Furigana, Phrase
from ocrgen.text.writer import Writer

_GROUPS = {
    "sign_place": "exit でぐち entrance いりぐち station えき hospital びょういん library としょかん "
    "airport くうこう centre しがいちゅうしんぶ museum はくぶつかん parking ちゅうしゃじょう harbour みなと "
    "beach かいすいよくじょう university だいがく police けいさつ post ゆうびんきょく hall しやくしょ "
    "stadium きょうぎじょう zoo どうぶつえん castle しろ market いちば info あんないじょ "
    "baggage てにもつうけとりじょ emergency ひじょうぐち old_town きゅうしがい garden しょくぶつえん",
    "sign_heading": "danger きけん caution ちゅうい warning けいこく",
    "sign_warning": "voltage こうでんあつ smoking きんえん entry たちいりきんし step だんさちゅうい "
    "dog もうけんちゅうい rocks らくせきちゅうい water すいしんちゅうい flammable いんかせいぶっしつ "
    "ice はくひょうちゅうい hot こうおんちゅうい parking ちゅうしゃきんし swimming ゆうえいきんし "
    "ceiling ずじょうちゅうい toxic ゆうどくかがくぶっしつ tracks せんろおうだんきんし "
    "flames かきげんきん current きゅうりゅうちゅうい",
    "sign_notice": "staff かんけいしゃいがいたちいりきんし broken こしょうちゅう door かいほうげんきん "
    "private しゆうち water いんりょうすい seats ゆうせんせき residents きょじゅうしゃせんよう",
}
READINGS = {
    f"{group}.{key}": reading
    for group, words in _GROUPS.items()
    for key, reading in zip(words.split()[::2], words.split()[1::2], strict=True)
}


def with_reading(writer: Writer, path: str, probability: float) -> Phrase | Furigana:
    """The entry, sometimes with its reading. The user's text has no known reading."""
    phrase = writer.phrase(path)
    known = writer.corpus is None and path in READINGS
    return Furigana(phrase, READINGS[path]) if known and writer.chance.happens(probability) else phrase

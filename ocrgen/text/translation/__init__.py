"""Checked translations from a glossary and a translator, kept in the cache."""

from ocrgen.text.translation.service import Translation, Translations
from ocrgen.text.translation.settings import TranslationSettings

__all__ = ["Translation", "TranslationSettings", "Translations"]

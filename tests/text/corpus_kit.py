"""What the tests of corpora share."""

import io

import pyarrow
import pyarrow.parquet


def rows(corpus, lang="en"):
    return [corpus.row(lang, i) for i in range(corpus.size(lang))]


def texts(corpus, lang="en"):
    return [row[lang] for row in rows(corpus, lang)]


def parquet(records, **options):
    file = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(records), file, **options)
    return file.getvalue()

"""Small invented acts, for tests of what happens to a document rather than of how it is read."""

from legal_assets.query.reader import Reader


def act(*articles, number=99101):
    body = "\n\n".join(f"Art. {n}º {text}" for n, text in enumerate(articles, start=1))
    return (
        f"LEI Nº {number:_}, DE 3 DE ABRIL DE 2020\n\nDispõe sobre assunto fictício.\n\n".replace("_", ".")
        + "O PRESIDENTE DA REPÚBLICA Faço saber que o Congresso Nacional decreta a seguinte Lei:\n\n"
        + f"{body}\n\nArt. {len(articles) + 1}º Esta Lei entra em vigor na data de sua publicação.\n\n"
        + "Brasília, 3 de abril de 2020.\n"
    )


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def found_texts(home, query, k=20):
    return [hit.held.chunk.text for hit in Reader(home).search(query, k)]

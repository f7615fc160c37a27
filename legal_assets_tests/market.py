"""Invented acts about a street market, and reading them on a day."""

AT_ONCE = "entra em vigor na data de sua publicação."


def act(epigraph, body, in_force=AT_ONCE, closing=""):
    """`body` has all but the last article."""
    name = "Medida Provisória" if epigraph.startswith("MEDIDA") else "Lei"
    number = 1 + sum(line.startswith("Art. ") for line in body.splitlines())
    last = f"Art. {number}º Esta {name} {in_force}\n" if in_force else ""
    return f"{epigraph}\n{body}\n{last}Brasília, {epigraph.partition(', DE ')[2].lower()}.\n{closing}"


def amending(epigraph, quoted, in_force=AT_ONCE, clause="passa a vigorar com as seguintes alterações"):
    return act(epigraph, f"Art. 1º A Lei nº 99.401, de 2005, {clause}:\n{quoted}", in_force)


MARKET = act(
    "LEI Nº 99.401, DE 10 DE MARÇO DE 2005",
    """Art. 1º A feira abre aos sábados.
Art. 2º São deveres do feirante:
I - usar avental;
II - varrer a calçada.
Parágrafo único. O fiscal anota as faltas.
Art. 3º A taxa de ocupação é de R$ 100,00 (cem reais).
Art. 4º É proibido o megafone.""",
)
SUNDAYS = amending("LEI Nº 99.402, DE 1º DE JUNHO DE 2010", "“Art. 1º A feira abre aos domingos.” (NR)")
COMPILED = """<html><body><p>LEI Nº 99.401, DE 10 DE MARÇO DE 2005</p>
<p><strike>Art. 1º A feira abre aos sábados.</strike></p>
<p>Art. 1º A feira abre aos domingos. (Redação dada pela Lei nº 99.402, de 2010)</p>
<p>Art. 2º São deveres do feirante: (Redação dada pela Lei nº 99.403, de 2012)</p>
<p>§ 1º O fiscal anota as faltas. (Renumerado do parágrafo único pela Lei nº 99.403, de 2012)</p>
<p>§ 2º A falta é multada. (Incluído pela Lei nº 99.403, de 2012)</p>
<p><strike>Art. 3º (VETADO).</strike></p><p>Art. 3º A taxa é mensal. (Promulgação partes vetadas)</p>
<p><strike>Art. 4º É proibido o megafone.</strike> (Revogado pela Lei nº 99.404, de 2015)</p>
<p>Art. 5º Esta Lei entra em vigor na data de sua publicação.</p>
<p>Brasília, 10 de março de 2005.</p></body></html>"""


def on(corpus, provision, day, law="Lei 99.401"):
    return corpus.show(f"{provision} da {law}", as_of=day).chunks[0]


def read(corpus, provision, day, law="Lei 99.401"):
    chunk = on(corpus, provision, day, law)
    return chunk.status, chunk.text

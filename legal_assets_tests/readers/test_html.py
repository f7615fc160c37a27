import pytest
from hypothesis import given
from hypothesis import strategies as st

from legal_assets.core.errors import InputError
from legal_assets.readers.html import read_html
from legal_assets.readers.html.nesting import MAX_DEPTH
from legal_assets_tests.reading import reading_of, shown

ACT = "<p><a href=x>LEI Nº 1, DE 2 DE MAIO DE 2020</a><p>Art. 1º Fica criado o fundo.<p>Art. 2º Vigora hoje."
ACT_LINES = ["LEI Nº 1, DE 2 DE MAIO DE 2020", "Art. 1º Fica criado o fundo.", "Art. 2º Vigora hoje."]


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<p>a <strike>b</strike> <s>c</s> d <del>e</del>", ["a ⟦b c⟧ d ⟦e⟧"]),
        ("<p style='TEXT-DECORATION: underline line-through'>a<p>b", ["⟦a⟧", "b"]),
        (
            "<style><!-- p.v, .w i {text-decoration:line-through} --></style><p class=v>a<p class=w>b <i>c",
            ["⟦a⟧", "b ⟦c⟧"],
        ),
        ("<p>a <strike>b</p><p>c</p><p>d</strike> e</p>", ["a ⟦b⟧", "⟦c⟧", "⟦d⟧ e"]),
        ("<p><strike/>a</p><p>b</p>", ["a", "b"]),
        ("<p>Art. 1<sup><u>o</u></sup> “a” § 2<s>º</s>", ["Art. 1º “a” § 2º"]),
        ("<p>CAPÍTULO I<br>DO\n  <b>FUN</b>DO&nbsp;&#147;X&#148;", ["CAPÍTULO I", "DO FUNDO “X”"]),
        ("<ol type=I start=3><li>a<ol type=a><li>b</ol><li>c</ol>", ["III - a", "a) b", "IV - c"]),
        ("<pre>a\nb</pre>", ["a", "b"]),
        ("<p>a<span style='display:none'>x</span><script>x</script><!-- x -->", ["a"]),
        ("<p>a</p></body></html><p>b", ["a", "b"]),
        ("<font>" * 3000 + "a", ["a"]),
        ("<table><tr><td>a<td><p>b<p>c<tr><td><s>1</s><td><s>2</s></table>", ["a | b c", "⟦1 | 2⟧"]),
        ("<table><tr><td>Vigência<td>Dispõe sobre o fundo.</table>", ["Vigência", "Dispõe sobre o fundo."]),
    ],
    ids=lambda value: str(value)[:40],
)
def test_markup(markup, expected):
    assert shown(read_html(markup)) == expected


@pytest.mark.parametrize(
    "page",
    [
        "<nav>Menu</nav><header>Portal</header>{}<footer>Fale conosco</footer>",
        "<div>Entrar</div><main>{}</main><div>Direitos reservados</div>",
        "<div><a href=/>Início</a> | <a href=/l>Leis</a></div>{}<p><a href=#>Topo</a>",
        "<ul><li><a href=/9>Lei nº 9, de 1º de maio de 1990</a></ul>{}",
        "<div class='has-sidebar'><div id=menu>Buscar</div>{}</div>",
        "<main><button>Imprimir</button></main><form>{}</form>",
        "<aside><a href=#a1>Art. 1º</a></aside><div hidden>{}</div>",
    ],
)
def test_the_site_goes_and_the_act_stays(page):
    assert shown(read_html(page.format(ACT))) == ACT_LINES


def test_headings_and_quotations():
    markup = "<blockquote><h2>T</h2><p>Art. 1º A<blockquote>b</blockquote><p style='margin-left:2cm'>c<p>d"
    lines = read_html(markup).lines
    assert [line.heading_level for line in lines] == [2, None, None, None, None]
    assert [line.set_off for line in lines] == [False, False, True, True, False]


def test_a_wrong_declared_charset_is_ignored(tmp_path):
    page = "<html><meta charset=utf-8><p>“Licitação”".encode("cp1252")
    assert shown(reading_of(tmp_path, page)) == ["“Licitação”"]


TAGS = [
    "p",
    "div",
    "s",
    "b",
    "table",
    "tr",
    "td",
    "caption",
    "br",
    "blockquote",
    "h1",
    "pre",
    "sup",
    "ul",
    "li",
]


@given(
    st.lists(
        st.sampled_from([*(f"<{t}>" for t in TAGS), *(f"</{t}>" for t in TAGS), *["x"] * 12]), max_size=60
    )
)
def test_no_text_is_lost_in_tag_soup(parts):
    assert sum(line.text.count("x") for line in read_html("".join(parts)).lines) == parts.count("x")


@pytest.mark.parametrize("opening", ["<div>", "<b>", "<ul><li>", "<table><tr><td>", "<blockquote><p>"])
def test_nesting_past_the_limit_is_refused_and_less_is_read(opening):
    assert read_html(opening * 500 + "Art. 1º Fundo.").lines[-1].text.endswith("Art. 1º Fundo.")
    with pytest.raises(InputError, match=f"more than {MAX_DEPTH} elements deep"):
        read_html(opening * (MAX_DEPTH + 1))


@pytest.mark.parametrize("unclosed", ["<p><font size=2>a", "<ul><li>a<li>b</ul>", "<table><tr><td>a</table>"])
def test_tags_that_a_browser_closes_are_not_nesting(unclosed):
    assert len(read_html(unclosed * (MAX_DEPTH + 1)).lines) > MAX_DEPTH


def test_formatting_that_every_paragraph_would_reopen_is_refused():
    with pytest.raises(InputError, match="formatting tags unclosed"):
        read_html("".join(f"<p><font size={size}>a" for size in range(2000)))

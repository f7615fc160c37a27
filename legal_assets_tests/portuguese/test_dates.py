from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from legal_assets.portuguese.dates import date_in, day, period_in


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Brasília, 1º de ABRIL de 2021", "2021-04-01"),
        ("3 de março de 1.997", "1997-03-03"),
        ("DJEN DATA:18/12/2025", "2025-12-18"),
        ("julgado em 1º/04/2009", "2009-04-01"),
        ("DOU de 5.10.88", "1988-10-05"),
        ("20251002", "2025-10-02"),
        ("31/02/2020, publicado em 02/03/2020", "2020-03-02"),
        ("Lei 14.133", None),
    ],
)
def test_the_first_real_date(text, expected):
    assert date_in(text) == expected


@given(st.dates(date(1900, 1, 1), date(2099, 12, 31)))
def test_a_printed_date_reads_back(any_day):
    assert date_in(day(any_day.isoformat())) == any_day.isoformat()


@pytest.mark.parametrize(
    ("text", "end"),
    [
        ("após quinze dias", date(2020, 2, 15)),
        ("decorridos 180 (cento e oitenta) dias", date(2020, 7, 29)),
        ("um mês após", date(2020, 2, 29)),
        ("2 (dois) anos", date(2022, 1, 31)),
    ],
)
def test_periods_follow_the_calendar(text, end):
    assert date(2020, 1, 31) + period_in(text) == end

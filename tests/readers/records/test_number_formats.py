import pytest

from polysumm.readers.records.spreadsheets.number_formats import shown_number


@pytest.mark.parametrize(
    ("number", "format", "shown"),
    [
        (42, "00000", "00042"),
        (0.15, "0%", "15%"),
        (0.1555, "0.0 %", "15.6 %"),
        (1234567.891, "#,##0.00", "1,234,567.89"),
        (2.5, "0", "3"),
        (0, "0.0#", "0.0"),
        (-5, "0.00", "-5.00"),
        (-1200, r"#,##0_);[Red]\(#,##0\)", "(1,200)"),
        (0, '0;-0;"none"', "none"),
        (9.5, r"#,##0.00\ [$€-407]", "9.50 €"),
        (5551234, "000-0000", "555-1234"),
        (7, '"INV-"0000', "INV-0007"),
        (1_250_000, '0.0,," M"', "1.3 M"),
        (1500, "0.00E+00", None),
        (0.5, "# ?/?", None),
    ],
)
def test_a_number_is_given_as_it_is_shown(number, format, shown):
    assert shown_number(number, format) == shown

import pytest

from bookbuilder.catalog.printers import BINDINGS, INGRAMSPARK, KDP, LULU, PAPERS, PRINTERS


@pytest.mark.parametrize(
    ("trim", "binding", "paper", "pages", "sheet"),
    [
        ((6, 9), "paperback", "cream", 240, (12.850, 9.250)),
        ((8.5, 11), "paperback", "white", 120, (17.520, 11.250)),
        ((6, 9), "hardcover", "cream", 240, (14.364, 10.417)),
    ],
)
def test_cover_size_agrees_with_kdps_calculator(trim, binding, paper, pages, sheet):
    assert KDP.cover_size(trim, binding, paper, pages).sheet == pytest.approx(sheet, abs=0.0005)


@pytest.mark.parametrize(
    ("printer", "pages", "spine"),
    [(INGRAMSPARK, 200, 0.424), (INGRAMSPARK, 125, 0.264), (INGRAMSPARK, 1000, 1.967), (LULU, 444, 1.06)],
)
def test_spine_on_between_and_beyond_the_listed_counts(printer, pages, spine):
    assert printer.cover_size((6, 9), "paperback", "white", pages).spine == pytest.approx(spine)


@pytest.mark.parametrize("printer", [p for p in PRINTERS.values() if p.is_service], ids=lambda p: p.name)
def test_every_paper_on_offer_has_a_spine(printer):
    assert {paper for stock in printer.stocks for paper in stock.pages} == set(printer.cover.spines)


@pytest.mark.parametrize("printer", PRINTERS.values(), ids=PRINTERS)
def test_a_printers_file_names_known_papers_and_rising_spines(printer):
    for stock in printer.stocks:
        assert stock.binding in BINDINGS and set(stock.pages) <= set(PAPERS)
        assert (bool(stock.trims), len(stock.between)) in ((True, 0), (False, 2))
    for widths in printer.cover.spines.values() if printer.cover else ():
        assert list(widths) == sorted(widths) and len(widths) == len(printer.cover.spine_pages)

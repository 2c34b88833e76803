import gzip
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest
from django.conf import settings
from django.utils.text import slugify

from games.ship_show.labels import letters, objection
from games.ship_show.products import builtin_catalogue

PRODUCTS = builtin_catalogue().products
LANGUAGES = list(dict(settings.LANGUAGES))
SPRITE = Path(__file__).parents[3] / "training/static/products/products.svg"


def test_there_are_thirty_batches_of_ten():
    assert Counter(product.batch for product in PRODUCTS) == dict.fromkeys(range(1, 31), 10)


def test_no_batch_holds_more_than_two_of_a_kind():
    assert max(Counter((product.batch, product.kind) for product in PRODUCTS).values()) <= 2


def test_each_product_has_its_own_name_and_an_id_made_from_it():
    assert len({product.id for product in PRODUCTS}) == len(PRODUCTS)
    assert [product.id for product in PRODUCTS] == [slugify(product.name["en"]) for product in PRODUCTS]


def test_every_product_is_named_in_every_language_with_english_first():
    assert [product.id for product in PRODUCTS if list(product.name) != LANGUAGES] == []


def test_no_two_products_share_a_name_even_across_languages():
    names = Counter(name for product in PRODUCTS for name in set(map(letters, product.name.values())))
    assert [name for name, products in names.items() if products > 1] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_names_are_short_enough_for_a_ticket(language):
    for product in PRODUCTS:
        name = product.name[language]
        assert 0 < len(name) <= 14, name
        assert max(map(len, name.replace("\N{SOFT HYPHEN}", " ").split())) <= 10, name


def test_a_soft_hyphen_does_not_let_a_name_through_as_a_label():
    assert objection("hamburguesa", [builtin_catalogue().product["burger"].name]) == "word_is_product"


def test_no_spanish_name_takes_a_common_label_away():
    english = {group for product in PRODUCTS for group in (product.kind, *product.traits)}
    others = {"pan", "pie", "cafe", "rosa", "naranja", "blanco", "dulce", "ropa", "pelota", "herramientas"}
    spanish = [{"es": product.name["es"]} for product in PRODUCTS]
    assert [word for word in english | others if objection(word, spanish) == "word_is_product"] == []


def test_each_product_has_three_to_six_different_traits():
    for product in PRODUCTS:
        assert 3 <= len(set(product.traits)) == len(product.traits) <= 6, product.id


def test_every_kind_and_trait_is_shared_widely_enough_to_be_a_clue():
    groups = Counter(group for product in PRODUCTS for group in (product.kind, *product.traits))
    assert [group for group, members in groups.items() if members < 5] == []


def test_the_sprite_has_one_picture_for_each_product():
    symbols = ElementTree.parse(SPRITE).getroot()
    assert [symbol.get("id") for symbol in symbols] == sorted(product.id for product in PRODUCTS)
    assert all(len(symbol) and symbol.get("viewBox") == "0 0 32 32" for symbol in symbols)


def test_pictures_need_no_style_and_refer_to_nothing():
    # Some browsers drop gradients, clip paths and filters from an external <use>.
    markup = SPRITE.read_text()
    assert [word for word in ("style", "url(", "href") if word in markup] == []


def test_the_sprite_is_small_enough_for_a_phone():
    assert len(gzip.compress(SPRITE.read_bytes())) < 145_000

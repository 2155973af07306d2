"""The page's cipher against the RFCs and `cryptography`, and the host's half of the seal."""

import random

import pytest
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from stirfry.protocol.cards import PROTEINS, Card
from stirfry.protocol.framing import encode
from stirfry.protocol.messages import DiscardProtein
from stirfry.server.web.seal import BrokenSealError, Seal

CALL = """async ([name, calls]) => {
    const cipher = await import("/cipher.js");
    const bytes = value => Array.isArray(value) ? Uint8Array.from(value) : value;
    return calls.map(call => cipher[name](...call.map(bytes))).map(one => one ? [...one] : null);
}"""
SUNSCREEN = (
    b"Ladies and Gentlemen of the class of '99: If I could offer you only one tip for the future, "
    b"sunscreen would be it."
)
unhex = bytes.fromhex


@pytest.fixture(scope="module")
def page(browser, page_port):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"http://wok.local:{page_port}/knock")
        yield page


def call(page, name, *calls):
    """What a function of cipher.js returns for each list of arguments."""
    listed = [[list(one) if isinstance(one, bytes) else one for one in each] for each in calls]
    return [one if one is None else bytes(one) for one in page.evaluate(CALL, [name, listed])]


def agreed():
    host, page = Seal(), Seal()
    host.agree(page.public_key)
    page.agree(host.public_key, as_page=True)
    return host, page


@pytest.mark.parametrize(
    ("scalar", "point", "product"),
    [
        (
            "a546e36bf0527c9d3b16154b82465edd62144c0ac1fc5a18506a2244ba449ac4",
            "e6db6867583030db3594c1a424b15f7c726624ec26b3353b10a903a6d0ab1c4c",
            "c3da55379de9c6908e94ea4df28d084f32eccf03491c71f754b4075577a28552",
        ),
        (
            "4b66e9d4d1b4673c5ad22691957d6af5c11b6421e0ea01d42ca4169e7918ba0d",
            "e5210f12786811d3f4b7959d0538ae2c31dbe7106fc03c3efc4cd549c715a493",
            "95cbde9476e8907d7aade45cb4b873f88b595a68799fa152e6f8f7647aac7957",
        ),
        (
            "77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a",
            "de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f",
            "4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742",
        ),
    ],
    ids=["5.2 first", "5.2 second", "6.1"],
)
def test_x25519_gives_the_vectors_of_rfc_7748(page, scalar, point, product):
    assert call(page, "x25519", (unhex(scalar), unhex(point))) == [unhex(product)]


@pytest.mark.slow
def test_x25519_gives_the_iterated_vector_of_rfc_7748(page):
    k = u = (9).to_bytes(32, "little")
    for _ in range(1000):
        [k], u = call(page, "x25519", (k, u)), k
    assert k.hex() == "684cf59ba83309552800ef566f2f4d3c1c3887c49360e3875f2eb94d99532c51"


def test_the_cipher_gives_the_vectors_of_rfc_8439(page):
    nonce = unhex("000000000000004a00000000")  # Section 2.4.2.
    [text] = call(page, "chacha20", (bytes(range(32)), 1, nonce, SUNSCREEN))
    assert text.hex() == (
        "6e2e359a2568f98041ba0728dd0d6981e97e7aec1d4360c20a27afccfd9fae0bf91b65c5524733ab8f593dab"
        "cd62b3571639d624e65152ab8f530c359f0861d807ca0dbf500d6a6156a38e088a22b65e52bc514d16ccf806"
        "818ce91ab77937365af90bbf74a35be6b40b8eedf2785e42874d"
    )
    key, nonce = bytes(range(0x80, 0xA0)), unhex("070000004041424344454647")  # Section 2.8.2.
    extra = unhex("50515253c0c1c2c3c4c5c6c7")
    [message] = call(page, "encrypt", (key, nonce, SUNSCREEN, extra))
    assert message.hex().startswith("d31a8d34648e60db7b86afbc53ef7ec2")
    assert message.hex().endswith("1ae10b594f09e26a7e902ecbd0600691")
    assert call(page, "decrypt", (key, nonce, message, extra)) == [SUNSCREEN]


def test_x25519_agrees_with_cryptography(page):
    draw = random.Random(7748).randbytes
    pairs = [(draw(32), draw(32)) for _ in range(40)] + [(b"\xff" * 32,) * 2, (bytes(32), draw(32))]
    keys = [X25519PrivateKey.from_private_bytes(scalar) for scalar, _ in pairs]
    points = [X25519PublicKey.from_public_bytes(point) for _, point in pairs]
    secrets = [key.exchange(point) for key, point in zip(keys, points, strict=True)]
    assert call(page, "x25519", *pairs) == secrets
    assert call(page, "x25519", pairs[0][:1]) == [keys[0].public_key().public_bytes_raw()]


def test_the_cipher_agrees_with_cryptography_and_refuses_any_change(page):
    chance = random.Random(8439)
    draw = chance.randbytes
    cases = [(draw(32), draw(12), draw(size), draw(size % 20)) for size in (*range(131), 4100)]
    sealed = [ChaCha20Poly1305(key).encrypt(*rest) for key, *rest in cases]
    assert call(page, "encrypt", *cases) == sealed

    def opened(change):
        both = zip(cases, sealed, strict=True)
        return call(page, "decrypt", *[(k, n, change(one), x) for (k, n, _, x), one in both])

    def flip(message):
        bit = 1 << chance.randrange(8 * len(message))
        return (int.from_bytes(message) ^ bit).to_bytes(len(message))

    assert opened(bytes) == [data for _, _, data, _ in cases]
    assert set(opened(flip)) == set(opened(lambda message: message[:-1])) == {None}


def test_the_page_has_new_keys_each_time_and_refuses_a_key_that_would_hide_nothing(page):
    agree = "async key => (await import('/seal.js')).agree(Uint8Array.from(key))?.publicKey.join()"
    key = list(Seal().public_key)
    assert len({page.evaluate(agree, key), page.evaluate(agree, key), None}) == 3
    for weak in ([0] * 32, [1] + [0] * 31, key[1:]):
        assert page.evaluate(agree, weak) is None
        with pytest.raises(BrokenSealError):
            Seal().agree(bytes(weak))


def test_a_message_opens_only_once_in_its_turn_in_its_direction_on_its_connection():
    host, page = agreed()
    first = page.wrap(b"first\x01\x00")
    assert host.unwrap(first) == b"first\x01\x00"
    with pytest.raises(BrokenSealError):
        host.unwrap(first)
    with pytest.raises(BrokenSealError):
        page.unwrap(first)
    with pytest.raises(BrokenSealError):
        agreed()[0].unwrap(first)
    host, page = agreed()
    page.wrap(b"left out")
    with pytest.raises(BrokenSealError):
        host.unwrap(page.wrap(b"second"))


def test_the_length_of_a_discard_does_not_tell_its_card(page):
    frames = [encode(DiscardProtein(7, card, claim)) for card in Card for claim in PROTEINS]
    host, _ = agreed()
    by_the_page = page.evaluate(
        """async ([key, lengths]) => {
            const seal = (await import("/seal.js")).agree(Uint8Array.from(key));
            return lengths.map(length => seal.wrap(new Uint8Array(length)).length);
        }""",
        [list(host.public_key), [len(frame) for frame in frames]],
    )
    assert len({len(frame) for frame in frames}) > 1
    assert len({len(host.wrap(frame)) for frame in frames}) == len(set(by_the_page)) == 1

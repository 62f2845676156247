from hypothesis import given
from hypothesis import strategies as st

from firmware.codec import COMMAND, REPLY, Decoder, encode
from firmware.pn532 import FROM_CHIP, TO_CHIP, WAKE, Frames, Pn532, frame

words = st.lists(st.text("ABCdef019-", min_size=1, max_size=14), min_size=1, max_size=9)


def in_pieces(reader, data, size):
    return [item for at in range(0, len(data), size) for item in reader.feed(data[at : at + size])]


@given(st.lists(st.tuples(st.binary(max_size=300), words)), st.integers(1, 400))
def test_lines_are_found_among_any_noise_however_the_stream_is_cut(lines, size):
    stream = b"".join(noise + encode(REPLY, *line) for noise, line in lines)
    assert in_pieces(Decoder(REPLY), stream, size) == [line for _, line in lines]


def test_no_line_survives_a_flipped_bit_or_a_lost_byte():
    line = encode(COMMAND, 7, "1a2b3c4d", "DEAL", "12.0", 3)
    for at in range(len(line) - 1):
        for middle in [b"", *(bytes([line[at] ^ 1 << bit]) for bit in range(8))]:
            assert Decoder(COMMAND).feed(line[:at] + middle + line[at + 1 :]) == []


def test_an_echo_is_no_answer_and_a_carriage_return_is_no_damage():
    echo, answer = encode(COMMAND, 1, "HELLO"), encode(REPLY, 2, "HELLO")
    assert Decoder(REPLY).feed((echo + answer).replace(b"\n", b"\r\n")) == [["2", "HELLO"]]


def test_the_reader_is_woken_with_the_bytes_that_adafruit_sends():
    command, _ = Pn532().step(0, b"")
    assert command == WAKE + bytes.fromhex("0000FF05FBD4140114010200")
    assert frame(TO_CHIP, b"\x4a\x01\x00") == bytes.fromhex("0000FF04FCD44A0100E100")


@given(st.lists(st.binary(min_size=1, max_size=30)), st.integers(1, 50))
def test_frames_are_found_between_acknowledgements_however_the_stream_is_cut(bodies, size):
    stream = b"".join(bytes.fromhex("0000FF00FF00") + frame(FROM_CHIP, body) for body in bodies)
    assert in_pieces(Frames(FROM_CHIP), stream, size) == bodies


@given(st.lists(st.binary(max_size=24)))
def test_a_reply_that_is_cut_short_or_overlong_names_no_tag_of_a_wrong_length(replies):
    reader = Pn532()
    for now, reply in enumerate([b"", b"\x15", b"", b"\x33", b""]):
        reader.step(now * 30, frame(FROM_CHIP, reply) if reply else b"")
    for now, reply in enumerate(replies, 5):
        _, tags = reader.step(now * 30, frame(FROM_CHIP, b"\x4b" + reply))
        assert all(len(tag) == 2 * reply[5] <= 20 for tag in tags)
    assert reader.answering

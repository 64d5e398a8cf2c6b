from glossator.web.snippets import highlighted


def test_a_snippet_marks_the_words_sought_and_stays_text():
    assert highlighted("<b> Đất đai", "dat B") == "&lt;<mark>b</mark>&gt; <mark>Đất</mark> đai"

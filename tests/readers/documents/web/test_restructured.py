def test_the_text_without_its_markup(document, blocks, tmp_path):
    (tmp_path / "secret.txt").write_text("A secret.")
    content = f"""Dam\n===\n\nIt held in **May** [1]_. See :ref:`the plan <plan>` and :func:`~open`.

.. toctree::\n\n   other

.. warning:: It is old.

.. seealso::\n   :class: wide\n\n   The bridge is older.

.. code-block:: python\n   :linenos:\n\n   x = f(1)

.. include:: {tmp_path / "secret.txt"}

.. [1] Measured twice.
"""
    assert document("a.rst", content).title == "Dam"
    assert blocks("a.rst", content) == [
        ("paragraph", "It held in May. See the plan and open."), ("heading", "Warning"),
        ("paragraph", "It is old."), ("paragraph", "The bridge is older."), ("code", "x = f(1)"),
        ("footnote", "Measured twice."),
    ]  # fmt: skip


def test_faulty_markup_loses_no_text(document):
    assert "The dam held" in document("a.rst", "+---+\n| The dam held |\n+--\n\nThe end.").text

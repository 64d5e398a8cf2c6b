"""The citation graph as the CSV files that `neo4j-admin database import` reads."""

from pathlib import Path

from glossator.answers import Edge
from glossator.writers.csv import row_writer
from glossator.writers.files import write_whole
from glossator.writers.graph_columns import EDGE, NODE, Graph, items, values_of


def write(graph: Graph, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with write_whole(folder / "nodes.csv") as nodes, write_whole(folder / "relationships.csv") as relationships:
        write_node, write_edge = row_writer(nodes), row_writer(relationships)
        write_node(["key:ID", ":LABEL", *map(":".join, NODE.items())])
        write_edge([":START_ID", ":END_ID", ":TYPE", *map(":".join, EDGE.items())])
        for item in items(graph):
            if isinstance(item, Edge):
                write_edge([item.source.key, item.target.key, item.relation.upper(), *values_of(item).values()])
            else:
                write_node([item.key, "Document", *values_of(item).values()])

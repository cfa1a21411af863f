import grimp


def test_no_module_imports_itself_through_others():
    """import-linter's contract for cycles looks at whole packages, and not at their modules."""
    graph = grimp.build_graph("doccheck", cache_dir=None)
    cycles = [
        graph.find_shortest_chain(imported, importer)
        for importer in sorted(graph.modules)
        for imported in graph.find_modules_directly_imported_by(importer)
        & graph.find_downstream_modules(importer)
    ]
    assert cycles == []

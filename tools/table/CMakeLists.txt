find_package(FastFloat REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_library(CSV_LIBRARY csv REQUIRED)

cmacsim_add_library(table
  SOURCES bad_cell_error.cpp binary_file.cpp cell.cpp choose_columns.cpp column_builder.cpp
          column_kind.cpp csv_writer.cpp header.cpp layout.cpp missing_markers.cpp missing_rows.cpp
          read_table.cpp record_splitter.cpp separator.cpp text.cpp text_file.cpp time_order.cpp
  LIBRARIES fmt::fmt)
target_link_libraries(cmacsim_table PRIVATE FastFloat::fast_float ICU::uc ${CSV_LIBRARY})

cmacsim_add_test(table
  SOURCES choose_columns_test.cpp csv_writer_test.cpp instruments_test.cpp missing_test.cpp
          read_table_test.cpp
  LIBRARIES cmacsim_table)

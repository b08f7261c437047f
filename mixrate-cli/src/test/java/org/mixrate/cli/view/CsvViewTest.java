package org.mixrate.cli.view;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class CsvViewTest {
    @Test
    void aSpreadsheetTakesNoWordsForAFormulaAndEveryNumberForANumber() throws IOException {
        Table<String> table = new Table<>(List.of("=1+1", "-x^2", " @a", "rwm"))
                .column("name", Value.Words::new)
                .column("value", name -> Value.exact(-1));
        assertThat(CsvView.forSpreadsheets(table).lines())
                .containsExactly("name,value", "'=1+1,-1.0", "'-x^2,-1.0", "' @a,-1.0", "rwm,-1.0");
    }
}

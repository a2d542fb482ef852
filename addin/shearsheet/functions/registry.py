"""Every cell function. The UDFs, workbook formulas, help text and reference all come from here."""

from shearsheet.codes import CODES
from shearsheet.design.member.sheet_functions import sheet_functions
from shearsheet.design.member.verify import verify_function
from shearsheet.functions.code_functions import code_functions, us_functions
from shearsheet.functions.model_functions import model_functions
from shearsheet.functions.push_tests import PUSH_TEST_FUNCTIONS
from shearsheet.functions.sizing import SIZING_FUNCTIONS
from shearsheet.functions.stud_fatigue import FATIGUE_FUNCTIONS
from shearsheet.members import MEMBERS
from shearsheet.members.function import Function

FUNCTIONS: dict[str, Function] = {
    function.name: function
    for function in (
        *(function for member in MEMBERS.values() for function in model_functions(member)),
        *SIZING_FUNCTIONS,
        *(function for code in CODES for function in (*code_functions(code), *us_functions(code))),
        *FATIGUE_FUNCTIONS,
        *PUSH_TEST_FUNCTIONS,
        *map(verify_function, MEMBERS),
        *sheet_functions(),
    )
}

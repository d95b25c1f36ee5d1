mod declarations;
mod limits;
